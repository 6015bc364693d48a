import type { KeyPath } from '../../../core/documents/json-value.js';
import type { RemoteLaunch } from '../../../core/template/launch.js';
import type { Template } from '../../../core/template/parts.js';
import { BRACED_NAME, type Inputs } from './inputs.js';
import { REMOTE_URL, type Remote } from './listing.js';

export function remoteLaunch(remote: Remote, path: KeyPath, inputs: Inputs): RemoteLaunch {
  const urlPath = [...path, 'url'];
  // A URL cannot leave a part out, so even its optional variables are kept.
  const url = inputs.template({ value: remote.url, variables: remote.variables }, 'url', urlPath);
  if (!REMOTE_URL.test(remote.url)) {
    inputs.refuse('listing/invalid', 'The URL must begin with https:// or http:// and hold no space.', urlPath);
  } else if (hasBracedName(url) && !remote.url.includes('${')) {
    const message = 'The URL has a {name} that the listing does not declare. Fill it in and add the server with --url.';
    inputs.refuse('listing/undeclared-reference', message, urlPath);
  }
  const headers = new Map<string, Template>();
  for (const [index, header] of (remote.headers ?? []).entries()) {
    const [name, at] = [header.name ?? '', [...path, 'headers', index]];
    const input = { ...header, variables: { ...remote.variables, ...header.variables } };
    if (!/^[\w!#%&'*+.^`|~-]+$/.test(name))
      inputs.refuse('listing/invalid', 'This is not the name of an HTTP header.', at);
    else if (inputs.keeps(input, name)) {
      const value = inputs.template(input, name, at);
      headers.set(name, value);
      if (hasBracedName(value)) {
        const message = `The ${name} header has a {name} that the listing does not declare, so it is sent as it stands. Replace it in the manifest.`;
        inputs.warn('listing/unfilled', message, at);
      } else if (header.value == null && name.toLowerCase() === 'authorization') {
        const message =
          'The listing gives the Authorization header no scheme, so its variable must hold the whole value, such as "Bearer" and the token.';
        inputs.warn('listing/whole-header', message, at);
      }
    }
  }
  return { kind: 'remote', transport: remote.type === 'sse' ? 'sse' : 'http', url, headers, oauth: false };
}

function hasBracedName(template: Template): boolean {
  return template.some((part) => part.kind === 'text' && part.text.search(BRACED_NAME) !== -1);
}
