// What the browser remembers. The game and the tally are not here: the server keeps those.

/**
 * An object whose properties are saved as they are set. Without storage they last for the visit.
 * @template {object} Values
 * @param {"localStorage" | "sessionStorage"} storage
 * @param {Values} defaults
 * @param {string} [name] Tells it from others in the same storage.
 * @returns {Values}
 */
export function persisted(storage, defaults, name) {
  // One host may have several copies of the site, each in its folder.
  const folder = new URL(".", location.href).pathname.slice(0, -1);
  const item = `connectk${folder}${name ? ` ${name}` : ""}`;
  const values = { ...defaults };
  try {
    Object.assign(values, JSON.parse(window[storage].getItem(item) ?? "{}"));
  } catch {
    // The defaults stand.
  }
  return new Proxy(values, {
    set(target, key, value) {
      Reflect.set(target, key, value);
      try {
        window[storage].setItem(item, JSON.stringify(target));
      } catch {
        // The browser forbids storage.
      }
      return true;
    },
  });
}

export const settings = persisted("localStorage", {
  name: "",
  knowsRules: false,
  againstPerson: false,
  guest: "",
  level: 1,
  hostFirst: true,
  valuesInPlay: false,
  valuesInAnalysis: true,
  theme: "",
});
