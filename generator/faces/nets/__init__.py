"""The flat nets that fold into boxes, dice and standees."""
