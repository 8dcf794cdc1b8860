"""Every command and adapter, on a small server and a large one: python -m tests.bench.wide"""
