export type { Diagnostic, Severity } from './diagnostics/diagnostic.js';
export { Failure } from './diagnostics/failure.js';
export type { InstallReport, ServerReport, TargetReport } from './install/report.js';
export type { InstallOptions, TargetOptions, UninstallOptions } from './operations/install.js';
export { install, status, uninstall } from './operations/install.js';
