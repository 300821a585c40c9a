// Work that survives a reload. Where a browser forbids storage, it lasts as long as the page.

/** @template T @param {string} name @param {T} otherwise @returns {T} */
export function recall(name, otherwise) {
  try {
    return JSON.parse(localStorage.getItem(`cluesmith.${name}`) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/** @param {string} name @param {unknown} value */
export function remember(name, value) {
  try {
    localStorage.setItem(`cluesmith.${name}`, JSON.stringify(value));
  } catch (fault) {
    console.warn("This work will not survive a reload.", fault);
  }
}
