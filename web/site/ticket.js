// Calling off a Worker's job without ending the Worker, which would lose the solver's tables.
//
// A busy Worker gets no messages, and shared memory needs headers that static hosts cannot set. But
// it can read a blob's address synchronously, and that fails once the page has revoked the address.

const MILLISECONDS_BETWEEN_LOOKS = 40;

export const issueTicket = () => URL.createObjectURL(new Blob(["wanted"]));

/** @param {string} ticket */
export const revokeTicket = (ticket) => URL.revokeObjectURL(ticket);

/** @param {string} ticket */
function isValid(ticket) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", ticket, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

/** @type {boolean | undefined} */
let ticketsWork;

/**
 * For a Worker. Where a host's policy forbids reading blobs, every job takes its full time.
 * @param {string} ticket
 * @returns {() => boolean} Whether the job is still wanted. It is cheap to ask.
 */
export function watchTicket(ticket) {
  ticketsWork ??= isValid(issueTicket());
  let wanted = true;
  let nextLook = 0;
  return () => {
    if (ticketsWork && wanted && Date.now() >= nextLook) {
      wanted = isValid(ticket);
      nextLook = Date.now() + MILLISECONDS_BETWEEN_LOOKS;
    }
    return wanted;
  };
}
