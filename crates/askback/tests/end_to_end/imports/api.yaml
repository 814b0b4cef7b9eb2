openapi: 3.0.3
info: { title: Tracker }
components:
  schemas:
    Label: { properties: { id: { type: integer }, name: { type: string } } }
  parameters:
    owner: { name: owner, in: path, schema: { type: string } }
    repo: { name: repo, in: path, schema: { type: string } }
paths:
  /repos/{owner}/{repo}/issues:
    parameters: [$ref: "#/components/parameters/owner", $ref: "#/components/parameters/repo"]
    get:
      operationId: issues.list
      tags: [issues]
      summary: List issues
      parameters:
        - { name: page, in: query, schema: { type: integer } }
        - { name: q, in: query, schema: { type: string } }
        - { name: mentioned, in: query, schema: { type: boolean } }
  /repos/{owner}/{repo}/issues/{index}:
    parameters:
      - $ref: "#/components/parameters/owner"
      - $ref: "#/components/parameters/repo"
      - { name: index, in: path, schema: { type: integer } }
    patch:
      operationId: editIssue
      tags: [issues]
      summary: Edit an issue
      requestBody:
        content:
          application/json:
            schema: { additionalProperties: true, properties: { title: { type: string }, state: { type: string } } }
  /labels:
    get:
      operationId: listLabels
      tags: [labels]
      responses:
        200: { content: { application/json: { schema: { items: { $ref: "#/components/schemas/Label" } } } } }
  /labels/{id}:
    parameters: [{ name: id, in: path, schema: { type: integer } }]
    delete: { operationId: deleteLabel, tags: [labels], summary: Delete One }
  /labels/tidy:
    post: { operationId: tidyLabels, tags: [labels], summary: Tidy the labels }
