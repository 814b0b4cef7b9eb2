# The tools that the MCP conformance suite calls by name.
- { name: test_simple_text, description: Gives a line of text., type: template, template: One line of text. }

- name: test_error_handling
  description: Fails, since it needs a value and may not ask for it.
  type: template
  template: "{{ value }}"
  supports_elicitation: false
  parameters: [{ name: value, type: string, required: true }]

- name: test_tool_with_progress
  description: Waits for a slow backend.
  type: http
  request: { method: GET, url: "${SLOW_BACKEND_URL}" }

- name: test_sampling
  description: Has a model reword a text.
  type: template
  template: "{{ prompt }}"
  summarize: Say it briefly.
  parameters: [{ name: prompt, type: string, required: true }]

- name: test_elicitation
  description: Asks for a user name and an address.
  type: template
  template: "{{ username }}, {{ email }}"
  elicitation_config:
    message: { template: "{{ message }}" }
    fields:
      - { field_name: username, required: true }
      - { field_name: email, required: true }
  parameters: [{ name: message, type: string }]

- name: test_elicitation_sep1034_defaults
  description: Asks for values that have defaults.
  type: template
  template: "{{ name }}, {{ age }}, {{ score }}, {{ status }}, {{ verified }}"
  parameters:
    - { name: name, type: string, default: John Doe, ask: always }
    - { name: age, type: integer, default: 30, ask: always }
    - { name: score, type: number, default: 95.5, ask: always }
    - { name: status, enum: [active, inactive, pending], default: active, ask: always }
    - { name: verified, type: boolean, default: true, ask: always }

- name: test_elicitation_sep1330_enums
  description: Asks for each kind of choice.
  type: template
  template: Chosen.
  parameters:
    - { name: untitledSingle, enum: &plain [option1, option2, option3], required: true }
    - name: titledSingle
      enum: &titled [{ value: value1, label: One }, { value: value2, label: Two }, { value: value3, label: Three }]
    - { name: legacyEnum, enum: [{ value: opt1, label: One }, { value: opt2, label: Two }] }
    - { name: untitledMulti, type: array, enum: *plain }
    - { name: titledMulti, type: array, enum: *titled }

# The suite expects a request named `user_name`, and answers it with `name`.
- name: test_input_required_result_elicitation
  description: Asks for a user name or a name.
  type: template
  template: "Hello, {{ name or user_name }}."
  parameters:
    - { name: user_name, type: string, required: true, when: not name }
    - { name: name, type: string }

- name: test_input_required_result_sampling
  description: Has a model reword a text.
  type: template
  template: The shop opens at nine.
  summarize: Say it briefly.

- name: test_input_required_result_capabilities
  description: Has a model reword a text, if the client has one.
  type: template
  template: The shop opens at nine.
  summarize: Say it briefly.

- name: test_input_required_result_request_state
  description: Asks for a yes or no.
  type: template
  template: state-ok
  parameters: [{ name: ok, type: boolean, required: true }]

- name: test_input_required_result_tampered_state
  description: Asks for a name.
  type: template
  template: "Hello, {{ user_name }}."
  parameters: &name [{ name: user_name, type: string, required: true }]

- name: test_input_required_result_multi_round
  description: Asks for a name, and then for a colour.
  type: template
  template: "{{ name }} likes {{ color }}."
  parameters:
    - { name: name, type: string, required: true }
    - { name: color, type: string, required: true, when: name }

- name: test_streaming_elicitation
  description: Asks for a name.
  type: template
  template: "Hello, {{ user_name }}."
  parameters: *name

- { name: test_logging_tool, description: Gives a line of text., type: template, template: One line of text. }
