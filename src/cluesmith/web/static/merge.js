// Differences between JSON values, and three-way merges: `ours` and `theirs` both began as `base`.

/** @param {unknown} one @param {unknown} other */
export const isEqual = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** The fields that differ, each with its new value, or with `dropped` if it has none.
 * @template T @param {Record<string, T>} before @param {Record<string, T>} after
 * @param {NoInfer<T>} dropped */
export const changeBetween = (before, after, dropped) =>
  Object.fromEntries(
    Object.keys({ ...before, ...after })
      .filter((field) => !isEqual(before[field], after[field]))
      .map((field) => [field, after[field] ?? dropped]),
  );

/** @param {unknown} value */
const isObject = (value) => value instanceof Object && !Array.isArray(value);

/** Field by field, and cell by cell. Where both have changed the same one, theirs stands.
 * @param {any} base @param {any} ours @param {any} theirs @returns {any} */
export function merge(base, ours, theirs) {
  if (isEqual(base, theirs)) return ours;
  const all = [base, ours, theirs];
  if (all.every((each) => Array.isArray(each) && each.length === base.length)) {
    return [...base.keys()].map((at) => merge(base[at], ours[at], theirs[at]));
  }
  if (!all.every(isObject)) return theirs;
  const fields = Object.keys({ ...theirs, ...ours });
  const merged = fields.map((field) => [field, merge(base[field], ours[field], theirs[field])]);
  return Object.fromEntries(merged.filter(([, value]) => value !== undefined));
}

/** Their items, less those that we removed, and then those that we added.
 * @template T @param {T[]} base @param {T[]} ours @param {T[]} theirs */
export function mergeLists(base = [], ours = [], theirs = []) {
  /** @param {T[]} list @param {T} item */
  const has = (list, item) => list.some((each) => isEqual(each, item));
  return [
    ...theirs.filter((item) => has(ours, item) || !has(base, item)),
    ...ours.filter((item) => !has(base, item) && !has(theirs, item)),
  ];
}
