package shell

const MaxNesting = maxNesting

var ErrNesting = errNesting

// OnWindows returns start for a Windows whose drives are the folders C:, D: … in drives.
func OnWindows(start Start, drives string) Start {
	start.drives = drives + "/"
	return start
}
