server:
  # askback has no prompts, and so nothing to complete.
  - completion-complete
  - prompts-list
  - prompts-get-simple
  - prompts-get-with-args
  - prompts-get-embedded-resource
  - prompts-get-with-image
  # A toolset's results are text and JSON.
  - tools-call-image
  - tools-call-audio
  - tools-call-embedded-resource
  - tools-call-mixed-content
  # A toolset declares no resources.
  - resources-read-text
  - resources-read-binary
  - resources-templates-read
  # These need a prompt too.
  - input-required-result-non-tool-request
  - caching:sep-2549-prompts-list-caching-hints
  # askback never asks for roots.
  - input-required-result-basic-list-roots
  - input-required-result-multiple-input-requests
  # No tool needs a capability: a client without forms is asked in words.
  - server-stateless:sep-2575-server-rejects-undeclared-capability
  - server-stateless:sep-2575-missing-capability-http-400
  # A warning: the suite answers without the `requestState` that ties an answer to its question, so it is asked again.
  - input-required-result-ignore-extra-params:sep-2322-ignore-unexpected-params
  # A warning: the suite wants a tool that changes the list of tools, and only a saved file or a source does that.
  - server-stateless:sep-2575-server-sends-tools-list-changed-on-subscription
