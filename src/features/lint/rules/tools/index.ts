import { duplicateName } from './duplicate-name.js';
import { recognisesTools } from './find.js';
import { invalid } from './invalid.js';
import { metaKey } from './meta-key.js';
import { toolName } from './name.js';
import { schema } from './schema.js';

export const TOOLS = {
  recognises: recognisesTools,
  rules: [invalid, toolName, duplicateName, schema, metaKey],
};
