// What the page's address asks for: `#open=TEXT` brings a puzzle, and `&embed` shows Play alone.

const asksToEmbed = () => /[#&]embed(&|$)/.test(location.hash);

export const isEmbedded = asksToEmbed();
document.documentElement.classList.toggle("embedded", isEmbedded);

/** The address of the workbench itself. */
export const SITE = location.href.split(/[?#]/)[0];

export const hasLink = () => location.hash.startsWith("#open=");

/** The address, for Python to read. The page then forgets it, or a reload would come back to this
 * board from any other. A frame shows no other. */
export function takeLink() {
  const link = SITE + location.hash;
  if (!isEmbedded) history.replaceState(null, "", "#play");
  return link;
}

addEventListener("hashchange", () => {
  if (isEmbedded !== asksToEmbed()) location.reload();
});
