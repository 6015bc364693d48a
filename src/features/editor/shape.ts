// What the manifest's JSON Schema allows at a place.
import { manifestJsonSchema } from '../../core/manifest/json-schema.js';
import type { Matrix } from '../../core/matrix/schema.js';
import { type Cursor, ITEM } from './cursor.js';

interface Shape {
  readonly type?: string | readonly string[];
  readonly description?: string;
  readonly anyOf?: readonly Shape[];
  readonly properties?: Readonly<Record<string, Shape>>;
  readonly additionalProperties?: Shape | false;
  readonly propertyNames?: Shape;
  readonly items?: Shape;
  readonly enum?: readonly string[];
  readonly const?: number;
}

export interface Choice {
  readonly label: string;
  readonly description?: string | undefined;
}

const roots = new WeakMap<Matrix, Shape>();

export function keysAt(matrix: Matrix, path: Cursor['path']): Choice[] {
  return shapesAt(matrix, path).flatMap(({ properties = {}, propertyNames }) => [
    ...Object.entries(properties).map(([label, { description }]) => ({ label, description })),
    ...(propertyNames?.enum ?? []).map((label) => ({ label })),
  ]);
}

export function valuesAt(matrix: Matrix, path: Cursor['path']): Choice[] {
  return shapesAt(matrix, path)
    .flatMap<string | number>(
      (shape) => shape.enum ?? shape.const ?? (shape.type === 'boolean' ? ['true', 'false'] : []),
    )
    .map((value) => ({ label: String(value) }));
}

function shapesAt(matrix: Matrix, path: Cursor['path']): Shape[] {
  const root: Shape = roots.get(matrix) ?? JSON.parse(manifestJsonSchema(matrix));
  roots.set(matrix, root);
  return path.reduce((shapes, step) => shapes.flatMap((shape) => below(shape, step)), [root]);
}

function below({ items, properties = {}, additionalProperties }: Shape, step: Cursor['path'][number]): Shape[] {
  const shape = step === ITEM ? items : Object.hasOwn(properties, step) ? properties[step] : additionalProperties;
  if (!shape) return [];
  // A value that may be any scalar offers nothing, although it may be a boolean.
  return shape.anyOf?.filter(({ type }) => type !== 'boolean') ?? [shape];
}
