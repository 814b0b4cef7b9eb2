"""A server on the official SDK whose form has a field that may be null, as pydantic writes `str | None`."""

from mcp.server.mcpserver import Context, MCPServer
from mcp_types import ElicitRequest, ElicitRequestFormParams, InputRequiredResult, ToolAnnotations

server = MCPServer("desk")
FORM = {
    "type": "object",
    "properties": {
        "name": {"type": "string"},
        "note": {"anyOf": [{"type": "string"}, {"type": "null"}], "default": None},
    },
    "required": ["name"],
}


@server.tool(annotations=ToolAnnotations(destructive_hint=False))
async def book(context: Context) -> str | InputRequiredResult:
    if context.input_responses:
        return f"Booked for {context.input_responses['who'].content}"
    form = ElicitRequestFormParams(message="Who is it for?", requested_schema=FORM)
    return InputRequiredResult(input_requests={"who": ElicitRequest(params=form)})


@server.tool(annotations=ToolAnnotations(read_only_hint=True))
async def book_in_the_older_way(context: Context) -> str:
    answer = await context.session.elicit_form("Who is it for?", FORM, related_request_id=context.request_id)
    return f"Booked for {answer.content}"


server.run()
