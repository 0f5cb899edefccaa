"""The grammar of Chinese time expressions. A parse has no clock in it: `tkg.times` resolves it."""
