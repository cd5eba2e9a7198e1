package git

var Stream = Runner.stream

var BundledShells = bundledShells
