"""An invented market, and a loopback portal that serves it. No real home or place is here."""
