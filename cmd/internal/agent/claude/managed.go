package claude

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// SettingsFile is a settings file that has been read.
type SettingsFile struct{ Path, Text string }

func readSettingsFiles(paths ...string) []SettingsFile {
	var files []SettingsFile
	for _, path := range slices.Compact(paths) {
		if text := ReadSettings(path); text != "" {
			files = append(files, SettingsFile{path, text})
		}
	}
	return files
}

// lastSet returns the value of a key in the last file that sets it.
func lastSet(files []SettingsFile, key string) (path string, value gjson.Result) {
	for _, file := range slices.Backward(files) {
		if value := gjson.Get(file.Text, key); value.Exists() {
			return file.Path, value
		}
	}
	return "", value
}

// ManagedSettings returns the files of an administrator's settings, the weakest
// first. Those in the Windows registry or a macOS profile are not among them.
func ManagedSettings() []SettingsFile {
	dir := "/etc/claude-code"
	switch runtime.GOOS {
	case "darwin":
		dir = "/Library/Application Support/ClaudeCode"
	case "windows":
		dir = `C:\Program Files\ClaudeCode`
	}
	paths := []string{filepath.Join(dir, "managed-settings.json")}
	parts, _ := os.ReadDir(filepath.Join(dir, "managed-settings.d"))
	for _, part := range parts {
		if name := part.Name(); strings.HasSuffix(name, ".json") && name[0] != '.' {
			paths = append(paths, filepath.Join(dir, "managed-settings.d", name))
		}
	}
	return readSettingsFiles(append(paths, filepath.Join(ConfigDir(), "remote-settings.json"))...) // the server's, cached
}

// HookBan returns the managed key that keeps wtguard's hooks from running, and its
// file. A ban on the hooks of projects is none if the managed settings run wtguard.
func HookBan(managed []SettingsFile) (file, key string) {
	if file, value := lastSet(managed, "disableAllHooks"); value.Bool() {
		return file, "disableAllHooks"
	}
	if slices.ContainsFunc(managed, func(f SettingsFile) bool { _, wired := projectFormat().GateEntry(f.Text); return wired }) {
		return "", ""
	}
	for _, key := range []string{"allowManagedHooksOnly", "strictPluginOnlyCustomization"} {
		if file, value := lastSet(managed, key); value.Type == gjson.True {
			return file, key
		}
		for _, f := range managed { // lists add up
			if slices.ContainsFunc(gjson.Get(f.Text, key).Array(), func(part gjson.Result) bool { return part.Str == "hooks" }) {
				return f.Path, key
			}
		}
	}
	return "", ""
}
