openapi: 3.0.3
info: { title: Shop }
servers: [{ url: "https://{region}.example.com/v1", variables: { region: { default: eu } } }]
security: [{ key: [] }]
paths:
  /orders/{id}:
    parameters: [{ $ref: "#/components/parameters/id" }]
    delete: { operationId: dropOrder, summary: Drop an order., security: [{ basic: [] }] }
    put:
      description: Replaces it.
      parameters:
        - { name: tags, in: query, style: pipeDelimited, explode: false, schema: { type: array, items: { type: string } } }
        - { name: X-Trace, in: header, required: true, schema: { type: string, pattern: "^A", maxLength: 20 } }
        - { name: seen, in: cookie, schema: { type: boolean } }
      requestBody: { required: true, content: { application/json: { schema: { $ref: "#/components/schemas/Order" } } } }
components:
  parameters:
    id: { name: id, in: path, required: true, style: matrix, schema: { type: integer, minimum: 0, exclusiveMinimum: true } }
  securitySchemes:
    key: { type: apiKey, in: header, name: X-Key }
    basic: { type: http, scheme: basic }
  schemas:
    Order:
      allOf: [{ $ref: "#/components/schemas/Base" }]
      required: [state, due]
      properties:
        state: { type: string, enum: [open, paid] }
        due: { type: string, format: date, nullable: true }
        parent: { $ref: "#/components/schemas/Order" }
        price: { oneOf: [{ type: number, multipleOf: 0.5 }, { type: "null" }] }
    Base: { properties: { id: { type: integer, readOnly: true }, meta: { type: object, additionalProperties: true } } }
