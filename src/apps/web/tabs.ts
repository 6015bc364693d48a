import { byId } from './dom.js';

const tabs = (): HTMLElement[] => [...document.querySelectorAll<HTMLElement>('[role=tab]')];

export function selectTab(chosen: HTMLElement): void {
  for (const tab of tabs()) {
    tab.setAttribute('aria-selected', String(tab === chosen));
    tab.tabIndex = tab === chosen ? 0 : -1;
    byId(tab.getAttribute('aria-controls') ?? '').hidden = tab !== chosen;
  }
}

export function startTabs(): void {
  for (const [index, tab] of tabs().entries()) {
    tab.addEventListener('click', () => selectTab(tab));
    tab.addEventListener('keydown', (event) => {
      const wanted = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key];
      const next = wanted === undefined || event.altKey ? undefined : tabs().at(wanted % tabs().length);
      if (!next) return;
      event.preventDefault();
      selectTab(next);
      next.focus();
    });
  }
}
