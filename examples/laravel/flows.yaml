# askback test flows.yaml tools.yaml
- name: a vendor is created for the user
  steps:
    - { say: Create a vendor, expect: { status: follow_up, missing: [vendor_name] } }
    - say: Harbour Paints
      respond: { status: 201, body: { id: 1 } }
      expect:
        status: done
        request: POST /api/vendors
        body: { name: Harbour Paints }
        headers: { X-On-Behalf-Of: tester }

- name: a validation error comes back as a question
  steps:
    - say: Create a vendor
    - say: Harbour Paints
      respond: { status: 422, body: { errors: { name: [The name has already been taken.] } } }
      expect: { status: follow_up, missing: [vendor_name], message: already been taken }

- name: vendors are listed by name
  steps:
    - say: List all vendors
      respond: { body: [{ name: Harbour Paints }, { name: Birch Logistics }] }
      expect: { status: done, request: GET /api/vendors, message: "Harbour Paints, Birch Logistics" }
