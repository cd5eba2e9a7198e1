//go:build !unix

package activity

import "os"

func running(process int) bool {
	p, err := os.FindProcess(process)
	if err == nil {
		_ = p.Release()
	}
	return err == nil
}
