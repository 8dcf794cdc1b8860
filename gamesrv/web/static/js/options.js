// A game's options as form fields, from the JSON Schemas in lobby.games.

import { title } from "./format.js";
import { Refusal } from "./socket.js";
import { checkbox, choice, field } from "./widgets.js";

const keyOf = (name) => `option:${name}`;

export function optionFields(schemas) {
  return Object.entries(schemas).map(([name, whole]) => {
    const schema = withoutNull(whole);
    const [label, key] = [schema.description ?? title(name), keyOf(name)];
    const choices = choicesOf(schema);
    if (choices) return choice(label, { name: key }, choices.map((each, index) => [index, String(each ?? "None")]), choices.indexOf(schema.default));
    if (schema.type === "boolean") return checkbox(label, { name: key, checked: schema.default });
    if (schema.type === "string") return field(label, { name: key, value: schema.default, maxlength: schema.maxLength });
    if (!isNumber(schema)) return field(`${label} (JSON)`, { name: key, value: JSON.stringify(schema.default) });
    const step = schema.type === "integer" ? 1 : "any";
    return field(label, { name: key, type: "number", value: schema.default, min: schema.minimum, max: schema.maximum, step, required: !schema.mayBeNull });
  });
}

/** From the values of a form that has those fields. */
export function optionValues(schemas, values) {
  return Object.fromEntries(Object.entries(schemas).map(([name, schema]) => [name, valueOf(name, withoutNull(schema), values[keyOf(name)])]));
}

function valueOf(name, schema, typed) {
  if (choicesOf(schema)) return choicesOf(schema)[typed];
  if (schema.type === "boolean") return typed !== undefined;
  if (typed === "" && schema.mayBeNull) return null;
  if (schema.type === "string") return typed;
  if (isNumber(schema)) return Number(typed);
  try {
    // Left empty, it gets its default.
    return typed ? JSON.parse(typed) : undefined;
  } catch {
    throw new Refusal("BAD_DATA", `The option ${name} is not JSON.`);
  }
}

const isNumber = ({ type }) => type === "integer" || type === "number";

const choicesOf = (schema) => schema.enum && (schema.mayBeNull ? [null, ...schema.enum] : schema.enum);

function withoutNull(schema) {
  const others = schema.anyOf?.filter(({ type }) => type !== "null");
  return others?.length === 1 ? { ...others[0], ...schema, mayBeNull: true } : schema;
}
