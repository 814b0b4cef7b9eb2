- name: closing an issue changes only its state
  steps:
    - say: Close issue 3 in acme/website
      expect: { status: done, request: PATCH /api/v1/repos/acme/website/issues/3 }
- name: deleting needs a yes
  steps:
    - { say: Delete issue 3 in acme/website, expect: { status: follow_up } }
    - { say: "yes", expect: { status: done, request: DELETE /api/v1/repos/acme/website/issues/3 }, respond: { status: 204 } }
