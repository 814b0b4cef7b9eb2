"""The backend of order.test.ts. It takes orders with a quote attached, and has a rule that askback is not told."""

import hashlib
from typing import Annotated

from fastapi import FastAPI, Form, UploadFile
from pydantic import BaseModel, Json, field_validator

app = FastAPI()
orders = []


class Line(BaseModel):
    product: str
    quantity: int
    price: float

    @field_validator("quantity")
    @classmethod
    def is_in_stock(cls, quantity):
        if quantity > 100:
            raise ValueError("Only 100 are in stock")
        return quantity


class Order(BaseModel):
    lines: Json[list[Line]]
    quote: UploadFile


@app.post("/orders", status_code=201)
async def place(order: Annotated[Order, Form()]):
    digest = hashlib.sha256(await order.quote.read()).hexdigest()
    orders.append({"lines": order.lines, "quote": {"name": order.quote.filename, "sha256": digest}})
    return {"number": f"PO-{len(orders)}", "status": "open", "warehouse": 7}


@app.get("/orders")
async def placed():
    return orders
