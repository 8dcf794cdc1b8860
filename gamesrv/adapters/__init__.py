"""Protocol adapters. Each translates its protocol to commands and events."""
