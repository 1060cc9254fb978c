package pjrtc

// ABIFacts lets the layout test, which needs the installer, stand outside the package.
var ABIFacts = abiFacts
