/** The pieces of cards and questions. Whatever they are given becomes text, never markup. */

type Child = Node | string | false | null;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  name: string,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  if (name) made.className = `nightproof-${name}`;
  made.append(...children.filter((child): child is Node | string => Boolean(child)));
  return made;
}

export function said(...children: Child[]): HTMLElement {
  return Object.assign(element("p", "said", ...children), { dir: "auto" });
}

export function button(label: string, press: () => unknown, isMain = false): HTMLButtonElement {
  const made = element("button", "", label);
  made.type = "button";
  made.classList.toggle("mod-cta", isMain);
  made.addEventListener("click", () => void press());
  return made;
}

export function quotation(
  { quote, url, title }: { quote: string; url: string | null; title: string | null },
  lead = "",
): HTMLElement {
  const address = webAddress(url);
  // The host is shown too, because a page chooses its own title.
  const label = [title, address?.hostname].filter(Boolean).join(" · ");
  const source = address
    ? Object.assign(element("a", "", label), { href: address.href, target: "_blank", rel: "noopener noreferrer" })
    : label;
  return element(
    "blockquote",
    "evidence",
    said(lead && element("b", "", `${lead} `), quote),
    element("cite", "", source),
  );
}

function webAddress(url: string | null): URL | null {
  try {
    const address = new URL(url ?? "");
    return ["http:", "https:"].includes(address.protocol) ? address : null;
  } catch {
    return null;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
