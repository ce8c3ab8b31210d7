// The cost as a surface to turn.

function setUpSurface(view) {}

function paintSurface(view) {}
