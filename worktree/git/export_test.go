package git

var Stream = Runner.stream
