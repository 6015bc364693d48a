// The only way that content gets into the page. A string always becomes a text node.
export type Child = Node | string | false | undefined;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Readonly<Record<string, string>> = {},
  ...children: readonly Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  fill(made, ...children);
  return made;
}

export function fill(parent: Element, ...children: readonly Child[]): void {
  parent.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
}

export function byId<Found extends HTMLElement = HTMLElement>(id: string): Found {
  return document.getElementById(id) as Found;
}

export function button(attributes: Readonly<Record<string, string>>, act: () => void, ...label: Child[]): HTMLElement {
  const made = element('button', { type: 'button', ...attributes }, ...label);
  made.addEventListener('click', act);
  return made;
}

/** For the matrix's own sentences, in which code stands in backticks. */
export function prose(text: string): Child[] {
  return text.split('`').map((piece, index) => (index % 2 === 1 ? element('code', {}, piece) : piece));
}

/** Says it to screen readers. */
export function announce(message: string): void {
  fill(byId('status'), message);
}
