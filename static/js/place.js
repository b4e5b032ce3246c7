// Where in a thread its reader is.
import { all, one, onLink } from "./dom.js";

// So little of a post shows none of its text.
const EDGE = 50;

export const posts = () => all("#thread > .post");

/** @param {Element} post */
export const numberOf = (post) => Number(post.id.slice(1));

/** @param {Element | null | undefined} element */
export function isInSight(element) {
  const box = element?.getBoundingClientRect();
  // On a phone, the floating form covers the screen's whole width.
  const form = one(".floating")?.getBoundingClientRect();
  const bottom = form && form.left < innerWidth / 4 ? form.top : innerHeight;
  return Boolean(box && box.bottom > EDGE && box.top < bottom - EDGE);
}

export function postsInSight() {
  const list = posts();
  let first = 0;
  for (let step = 1 << 14; step; step >>= 1)
    if (list[first + step]?.getBoundingClientRect().top < 0) first += step;
  return list.slice(first, first + 99).filter(isInSight);
}

export function keepPlace() {
  // Back to an address with a #, Chromium goes to that post and not to where the reader was.
  onLink("a[href*='#']", (link) => {
    if (link.pathname === location.pathname) history.replaceState(null, "", location.pathname);
  });

  // The buttons for the language and for office mode are at the page's ends. They lead back to where
  // the reader last rested, or jumped from.
  const here = () => `#${postsInSight()[0]?.id ?? "end"}`;
  const isAtEnd = () => !scrollY || isInSight(one("#end"));
  let place = isAtEnd() ? location.hash : here();
  let last = { place, top: scrollY, time: 0 };
  let timer = 0;
  addEventListener("scroll", ({ timeStamp }) => {
    const isJump = timeStamp - last.time > 30 && Math.abs(scrollY - last.top) > innerHeight;
    if (isJump && isAtEnd()) place = last.place;
    last = { place: here(), top: scrollY, time: timeStamp };
    clearTimeout(timer);
    timer = setTimeout(() => (place = here()), isAtEnd() ? 3000 : 1500);
  });
  one("#view")?.addEventListener("submit", ({ submitter }) =>
    submitter?.setAttribute("formaction", `/view${place || here()}`),
  );
}
