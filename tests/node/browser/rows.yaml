# The tools of rows.test.ts.
- name: log_time
  description: Log time.
  type: http
  request: { method: POST, url: "${BACKEND_URL}/time" }
  computed: { total_hours: "entries | map(attribute='hours') | sum" }
  confirm: total_hours > 5
  parameters:
    - name: entries
      required: true
      items:
        properties:
          project_id: { type: integer, required: true, choices: { tool: list_projects } }
          hours: { type: number, required: true, maximum: 12 }
          kind: { enum: [work, travel], default: work }

- name: list_projects
  description: List the projects.
  type: http
  request: { method: GET, url: "${BACKEND_URL}/projects" }
  show: [name, owner.name, budget]
