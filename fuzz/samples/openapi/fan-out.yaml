openapi: 3.1.0
paths:
  /a: { post: { requestBody: { content: { application/x-www-form-urlencoded: { schema: &a { $ref: "#/a" } } } } } }
a: { properties: { x: &b { $ref: "#/b" }, y: *b, z: *b }, anyOf: [*b, *b, *b] }
b: { properties: { x: &c { $ref: "#/c" }, y: *c, z: *c }, allOf: [*c, *c, *c] }
c: { properties: { x: &d { $ref: "#/d" }, y: *d, z: *a }, oneOf: [*d, *d, *a] }
d: { type: array, items: { enum: [p, q] }, uniqueItems: true }
