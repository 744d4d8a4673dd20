// The colours of a page's text, and all that may lie behind each, by computed style.

() => {
  const coloursIn = (value) =>
    (value.match(/rgba?\(.*?\)/g) ?? []).map((each) => each.match(/[\d.]+/g).map(Number));
  const over = ([red, green, blue, alpha = 1], below) =>
    [red, green, blue].map((level, at) => level * alpha + below[at] * (1 - alpha));
  const packed = (colour) => colour.reduce((sum, level) => sum * 256 + Math.round(level), 0);

  // Every stop of a gradient counts.
  function papersOf(element) {
    if (!element) return [[0, 0, 0]];
    const { backgroundColor, backgroundImage } = getComputedStyle(element);
    const papers = papersOf(element.parentElement).map((x) => over(coloursIn(backgroundColor)[0], x));
    const stops = coloursIn(backgroundImage);
    return stops.length ? stops.flatMap((stop) => papers.map((x) => over(stop, x))) : papers;
  }

  const hasWords = (node) => node.nodeType === Node.TEXT_NODE && /[\p{L}\p{N}]/u.test(node.data);
  return [...document.querySelectorAll("body *:not(svg *, .unseen)")]
    .filter((element) => [...element.childNodes].some(hasWords) && element.getClientRects().length)
    .flatMap((element) => {
      const [ink] = coloursIn(getComputedStyle(element).color);
      const name = `${element.parentNode.className}>${element.nodeName}.${element.className}`;
      return papersOf(element).map((paper) => [packed(over(ink, paper)), packed(paper), name]);
    });
}
