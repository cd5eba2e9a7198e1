// Package winpath reads file names as Windows and Git Bash do.
//
// The translation works on text alone, so it gives the same answers on every system.
// It takes either kind of slash, and returns forward ones and an upper-case drive
// letter: C:/dev/shop. It leaves ".." and a final slash for the caller to resolve.
package winpath

import (
	"cmp"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// Abs returns the file that a Windows program in dir opens for name. It returns ""
// for a device, and for a name that needs dir if that is not absolute.
func Abs(name, dir string) string {
	name = Slashed(name)
	if strings.HasPrefix(name, "//?/") || strings.HasPrefix(name, "//./") {
		if name = name[4:]; len(name) > 4 && strings.EqualFold(name[:4], "UNC/") {
			name = "/" + name[3:]
		} else if !hasDrive(name) {
			return ""
		}
	}
	volume, rest := cutVolume(name)
	elems := strings.Split(rest, "/")
	for i, elem := range elems {
		if elem != "." && elem != ".." {
			file, _, _ := strings.Cut(elem, ":") // a stream of that file
			elems[i] = strings.TrimRight(file, ". ")
		}
	}
	if isDevice(elems[len(elems)-1]) {
		return ""
	}
	return join(volume, strings.Join(elems, "/"), dir)
}

// GitBash is [Abs] for Git Bash and its programs, where the drives are /c and /d,
// and /tmp is the folder temp. The rest of its root is Git's own installation, for
// which it returns "". NUL is an ordinary file there.
func GitBash(name, dir, temp string) string {
	name = Slashed(name)
	if drive, ok := mountedDrive(name); ok {
		return drive
	}
	switch rest, inTemp := strings.CutPrefix(name, "/tmp"); {
	case inTemp && (rest == "" || rest[0] == '/'):
		return Abs(temp, "") + rest
	case strings.HasPrefix(name, "//") || hasDrive(name) && (len(name) == 2 || name[2] == '/'):
		volume, rest := cutVolume(name)
		if strings.HasPrefix(volume, "//?") || strings.HasPrefix(volume, "//.") {
			return Abs(name, dir)
		}
		return join(volume, cmp.Or(rest, "/"), dir)
	case strings.HasPrefix(name, "/"):
		return ""
	}
	// C:\dev\f without quotes has lost its backslashes by now, and names a file in dir.
	// Git Bash stores the colon as a private-use character.
	return join("", strings.ReplaceAll(name, ":", "\uf03a"), dir)
}

// FileTool is [Abs] for a path that is given to an agent's file tool, which also
// takes the drives of Git Bash.
func FileTool(name, dir string) string {
	if drive, ok := mountedDrive(Slashed(name)); ok {
		name = drive
	}
	return Abs(name, dir)
}

// Local returns the absolute path, on the system that this runs on, of a name that a
// file tool is given in dir. It does not clean it: "link/.." is not ".".
func Local(name, dir string) string {
	switch {
	case runtime.GOOS == "windows":
		return filepath.FromSlash(cmp.Or(FileTool(name, dir), "//./NUL"))
	case filepath.IsAbs(name):
		return name
	}
	return dir + "/" + name
}

// Slashed returns name with forward slashes.
func Slashed(name string) string { return strings.ReplaceAll(name, `\`, "/") }

// IsAbs reports whether name starts at the root of a drive or a share.
func IsAbs(name string) bool {
	name = Slashed(name)
	return strings.HasPrefix(name, "//") || hasDrive(name) && strings.HasPrefix(name[2:], "/")
}

// join puts together a volume and the path on it. What they lack comes from dir.
func join(volume, path, dir string) string {
	here, folder := cutVolume(Slashed(dir))
	rooted := strings.HasPrefix(path, "/")
	switch {
	case volume != "" && (rooted || volume != here || !hasDrive(volume)):
		return volume + "/" + strings.TrimPrefix(path, "/")
	case here == "":
		return ""
	case rooted:
		return here + path
	}
	return here + strings.TrimSuffix(folder, "/") + "/" + path
}

// cutVolume cuts C: or //server/share off a name that has forward slashes.
func cutVolume(name string) (volume, rest string) {
	if hasDrive(name) {
		return strings.ToUpper(name[:2]), name[2:]
	}
	if unc, ok := strings.CutPrefix(name, "//"); ok {
		server, after, _ := strings.Cut(unc, "/")
		if share, _, _ := strings.Cut(after, "/"); server != "" && share != "" {
			return name[:len(name)-len(after)+len(share)], after[len(share):]
		}
	}
	return "", name
}

// mountedDrive turns /c/dev or /cygdrive/c/dev into C:/dev.
func mountedDrive(name string) (string, bool) {
	name = strings.TrimPrefix(strings.TrimPrefix(name, "/proc/cygdrive"), "/cygdrive")
	if len(name) < 2 || name[0] != '/' || !isLetter(name[1]) || len(name) > 2 && name[2] != '/' {
		return "", false
	}
	return strings.ToUpper(name[1:2]) + ":" + cmp.Or(name[2:], "/"), true
}

func hasDrive(name string) bool { return len(name) >= 2 && name[1] == ':' && isLetter(name[0]) }

func isLetter(b byte) bool { return 'a' <= b|0x20 && b|0x20 <= 'z' }

func isDevice(name string) bool {
	name = strings.ToUpper(name)
	if len(name) == 4 && '1' <= name[3] && name[3] <= '9' {
		return name[:3] == "COM" || name[:3] == "LPT"
	}
	return slices.Contains([]string{"NUL", "CON", "PRN", "AUX", "CONIN$", "CONOUT$"}, name)
}
