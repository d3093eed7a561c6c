// What the browser remembers. The game and the tally are not here: the server keeps those.

/**
 * An object whose properties are saved as they are set. Without storage they last for the visit.
 * @template {object} Values
 * @param {"localStorage" | "sessionStorage"} storage
 * @param {Values} defaults
 * @returns {Values}
 */
export function persisted(storage, defaults) {
  const values = { ...defaults };
  try {
    Object.assign(values, JSON.parse(window[storage].getItem("connectk") ?? "{}"));
  } catch {
    // The defaults stand.
  }
  return new Proxy(values, {
    set(target, key, value) {
      Reflect.set(target, key, value);
      try {
        window[storage].setItem("connectk", JSON.stringify(target));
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
