// Where the pages find a file. An exported game has its own version of this module.

/** The address of a file, from its path under the pages' root: `pictures/NAME`, `sounds/NAME` or `KIND/FILE`. */
export function address(path) {
  return path;
}
