// What does not fit on a page, as it is drawn now. `faultsOfLayout` runs in the browser.
export function faultsOfLayout() {
  const faults = new Set();
  const name = (element) =>
    `<${element.localName}${element.className ? ` ${element.getAttribute("class")}` : ""}> ${element.textContent.trim().slice(0, 30)}`;
  const shown = (selector) =>
    [...document.body.querySelectorAll(selector)].filter((element) =>
      element.checkVisibility({ visibilityProperty: true }),
    );
  const root = document.documentElement;
  if (root.scrollWidth > root.clientWidth) faults.add("scrolls sideways");

  // A user's text may be longer than any room, and these cut it on purpose.
  const EXCERPTS = ".line, .line a, .catalog p, .catalog a b, .nearby bdi";
  const BOXES = ".card, .post, .notice, .error, .hero, .catalog li, .site, .thread, main";
  const scrolls = (element) => /auto|scroll/.test(getComputedStyle(element).overflowX);
  const isInScroller = (element, box) => {
    for (let at = element.parentElement; at !== box; at = at.parentElement)
      if (scrolls(at)) return true;
    return false;
  };
  for (const element of shown("*:not(svg *, option, input, textarea, select)")) {
    const style = getComputedStyle(element);
    const isCut =
      element.scrollWidth > element.clientWidth + 1 &&
      (style.overflowX !== "visible" || element.matches("button"));
    // Only the row of boards, a table and a source may need a swipe.
    if (isCut && !element.matches(`${EXCERPTS}, .nearby nav, table, .source`))
      faults.add(`cut: ${name(element)}`);
  }
  for (const element of shown("*:not(svg *, option)")) {
    const box = element.parentElement.closest(BOXES);
    if (!box || isInScroller(element, box) || element.closest(EXCERPTS)) continue;
    const [inner, outer] = [element, box].map((one) => one.getBoundingClientRect());
    const isBelow =
      inner.bottom > outer.bottom + 1 && !scrolls(box) && element.matches("img, video, figure");
    if (
      inner.width > 0 &&
      (inner.left < outer.left - 1 || inner.right > outer.right + 1 || isBelow)
    )
      faults.add(`spills: ${name(element)} of ${name(box)}`);
  }

  // What the eye takes for a control: its border if it has one, and else its text.
  const inkOf = (control) => {
    if (control.matches("input, select, textarea, .button, button:not(.link)"))
      return [control.getBoundingClientRect()];
    const rects = [];
    const walker = document.createTreeWalker(control, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const range = new Range();
      range.selectNode(walker.currentNode);
      const clip = walker.currentNode.parentElement.closest(EXCERPTS)?.getBoundingClientRect();
      for (const rect of range.getClientRects())
        rects.push({
          ...rect.toJSON(),
          right: Math.min(rect.right, clip?.right ?? Infinity),
          bottom: Math.min(rect.bottom, clip?.bottom ?? Infinity),
        });
    }
    return rects;
  };
  const layerOf = (control) =>
    control.closest(".nearby nav, .bar, .receipt, .floating, .popup, .case .post, .document");
  const inks = shown("a, button, summary, input, select, textarea").flatMap((control) =>
    control.closest(".text")
      ? []
      : inkOf(control).map((rect) => ({ control, rect, layer: layerOf(control) })),
  );
  inks.sort((a, b) => a.rect.top - b.rect.top);
  inks.forEach(({ control, rect, layer }, at) => {
    for (const other of inks.slice(at + 1)) {
      if (other.rect.top > rect.bottom) break;
      const shared = Math.min(rect.bottom, other.rect.bottom) - other.rect.top;
      const gap = Math.max(other.rect.left - rect.right, rect.left - other.rect.right);
      const isBoxed = [control, other.control].every(
        (one) => !one.matches("a:not(.button), .link, summary"),
      );
      if (
        other.control !== control &&
        other.layer === layer &&
        shared > (isBoxed ? -1 : 4) &&
        gap < 3
      )
        faults.add(`touch: ${name(control)} and ${name(other.control)}`);
    }
  });

  // A button's word must not break in the middle.
  for (const control of shown("button, .button, nav a, summary, .acts a, .tag")) {
    const walker = document.createTreeWalker(control, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      if (walker.currentNode.parentElement.closest("bdi")) continue;
      for (const word of walker.currentNode.data.matchAll(/\p{L}+/gu)) {
        const range = new Range();
        range.setStart(walker.currentNode, word.index);
        range.setEnd(walker.currentNode, word.index + word[0].length);
        if (new Set([...range.getClientRects()].map((rect) => Math.round(rect.top))).size > 1)
          faults.add(`broken word: ${name(control)}`);
      }
    }
  }
  return [...faults];
}
