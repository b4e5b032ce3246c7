// Reads the site's own pages. A parsed page loads none of its pictures.

/** @param {Response} response */
export const parse = async (response) =>
  new DOMParser().parseFromString(await response.text(), "text/html");

/** @type {Map<string, Promise<Document>>} */
const recent = new Map();

/**
 * A page is kept for just a moment, so that a deleted post does not linger.
 * @param {string} path
 */
export function readPage(path) {
  let page = recent.get(path);
  if (!page) {
    page = fetch(path).then((response) =>
      response.ok || response.status === 404 ? parse(response) : Promise.reject(),
    );
    recent.set(path, page);
    setTimeout(() => recent.delete(path), 1000);
  }
  return page;
}

/**
 * From a link to /b/7#p2, b/7/2.
 * @param {HTMLAnchorElement} link
 */
export const refOf = (link) => `${link.pathname.slice(1)}/${link.hash.slice(2)}`;

/**
 * From /b/7, its address in the API. From /b/, that of its threads.
 * @param {string} path
 */
export const apiOf = (path) =>
  path.replace(/^\/(\w+)\/(\d*)$/, "/api/v1/boards/$1/threads/$2").replace(/\/$/, "");
