# CUSTOMERS_URL=http://127.0.0.1:PORT askback test flows.yaml tools.yaml
# The app must be running, since its OpenAPI document is read from it. It gets no other request.
- name: a customer has a nested address
  forms: true
  steps:
    - { say: Create a customer, expect: { status: form, missing: [name, address.city] } }
    - fill: { name: Harbour Paints, address.city: Leeds }
      respond: { status: 201, body: { id: 1 } }
      expect: { status: done, request: POST /customers, body: { name: Harbour Paints, address: { city: Leeds } } }

- name: deleting needs a yes
  steps:
    - { say: Delete customer 3, expect: { status: follow_up, request: none } }
    - { say: "yes", expect: { status: done, request: DELETE /customers/3 }, respond: { status: 204 } }
