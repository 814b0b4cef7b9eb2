openapi: 3.1.0
paths:
  /a/{b}.txt: { $ref: "parts/more.yaml#/item" }
===
item: { patch: { requestBody: { content: { text/plain: { schema: { $ref: "#/text" } } } } } }
text: { type: string, minLength: 1 }
