package all

import "wtguard/cmd/internal/agent"

// The clients here have no adapter. Their shells count as an agent's, and a hook that
// gets a payload of theirs says nothing.

type cursor struct{}

func (cursor) Profile() agent.Profile {
	return agent.Profile{ID: "cursor", Title: "Cursor", ShellVars: []string{"CURSOR_AGENT"}}
}

func (cursor) Sent(p agent.Payload) bool {
	return p.Has("cursor_version", "conversation_id", "workspace_roots")
}

type openCode struct{}

func (openCode) Profile() agent.Profile {
	return agent.Profile{ID: "opencode", Title: "OpenCode", ShellVars: []string{"OPENCODE", "OPENCODE_PID"}}
}

// Sent knows the arguments of a plugin's callbacks.
func (openCode) Sent(p agent.Payload) bool {
	return !p.Has("hook_event_name") && p.Has("input", "properties", "directory", "event", "sessionID")
}
