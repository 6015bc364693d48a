import { announce, button, type Child, element, fill } from './dom.js';

/** Text with a button that copies it. `what` names it, as in "Copy the link". */
export function codeBlock(what: string, text: string, ...caption: Child[]): HTMLElement {
  const pre = element('pre', { tabindex: '0', role: 'group', 'aria-label': what, translate: 'no' }, text);
  const copy = button({ 'aria-label': `Copy ${what}` }, () => void copyText(), 'Copy');
  async function copyText(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      fill(copy, 'Copied');
      announce(`Copied ${what}.`);
    } catch {
      getSelection()?.selectAllChildren(pre);
      fill(copy, 'Selected');
      announce('The browser refused the clipboard. The text is selected, so copy it yourself.');
    }
    setTimeout(() => fill(copy, 'Copy'), 2000);
  }
  const bar = element('div', { class: 'bar' }, element('span', {}, ...caption), copy);
  return element('div', { class: 'code' }, bar, pre);
}
