"""The instruction set: one table, and what each family of instructions does.

A family's function takes an instruction's operands once, and returns the function that executes it.
While that runs, the worker's `pc` already points at the next slot.
"""
