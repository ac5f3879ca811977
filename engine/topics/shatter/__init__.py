"""The labellings that a class gives to some points, and why it gives no others."""
