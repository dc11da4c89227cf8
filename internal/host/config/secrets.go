package config

import (
	"regexp"
	"strings"
)

// Hidden stands where a credential was.
const Hidden = "[hidden]"

var (
	secretName = regexp.MustCompile(`(^|-)(password|secret|token|code|user|username)$`)
	// The last @, because people do not escape the ones in their passwords.
	urlLogin = regexp.MustCompile(`^(\w+://)?(.+)@`)
)

// Secrets returns the credentials in a setting: all of a password, or the login of a URL.
func Secrets(key, value string) []string {
	if value != "" && secretName.MatchString(key) {
		return []string{value}
	}
	parts := urlLogin.FindStringSubmatch(value)
	if parts == nil {
		return nil
	}
	if _, password, _ := strings.Cut(parts[2], ":"); password != "" {
		return []string{parts[2], password}
	}
	return parts[2:]
}

// Redact returns a setting's value as it may be shown.
func Redact(key, value string) string {
	if secrets := Secrets(key, value); secrets != nil {
		return strings.ReplaceAll(value, secrets[0], Hidden)
	}
	return value
}
