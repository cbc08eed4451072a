"""The flat nets that fold into boxes and dice."""
