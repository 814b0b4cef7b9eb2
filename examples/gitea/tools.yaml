name: Gitea
sources:
  - openapi: ${GITEA_URL}/swagger.v1.json
    areas: [issue]
    auth:
      oauth: { client_id: "${GITEA_CLIENT_ID}", client_secret: "${GITEA_CLIENT_SECRET}", scopes: ["write:issue"] }
    overrides:
      # Gitea closes an issue by editing it.
      close_issue: { from: issueEditIssue, fixed: { state: closed }, expose: [owner, repo, index] }
      issueSearchIssues: { title: Find issues, examples: [Find issues about printers] }
      issueCreateIssueAttachment: { title: Attach a file to an issue }
