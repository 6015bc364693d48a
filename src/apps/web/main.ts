import './no-eval.js';
import { version } from '../../../package.json';
import { startCheckTab } from './check-tab.js';
import { byId, fill } from './dom.js';
import { startMatrixTab } from './matrix-tab.js';
import { startTabs } from './tabs.js';

fill(byId('version'), version);
startTabs();
startCheckTab();
startMatrixTab();
