package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"sync"
	"time"

	"github.com/scrabbletron/scrabbletron/display"
	"github.com/scrabbletron/scrabbletron/internal/remote/mqtt"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/internal/ui/keypad"
)

// A panelClient is the panel as a client of the embedded broker. It runs only
// when a message, a key or the panel's own timer calls for it.
type panelClient struct {
	mu        sync.Mutex
	panel     *keypad.Panel
	client    *mqtt.Client
	timer     *time.Timer
	published []byte
	closed    bool
}

// decoded is a handler for JSON messages. What does not decode is dropped.
func decoded[T any](take func(T)) func(mqtt.Message) {
	return func(m mqtt.Message) {
		var value T
		if json.Unmarshal(m.Payload, &value) == nil {
			take(value)
		}
	}
}

func toPanel[T any](c *panelClient, method func(*keypad.Panel, T)) func(mqtt.Message) {
	return decoded(func(value T) { c.update(func(p *keypad.Panel) { method(p, value) }) })
}

func (c *panelClient) connect(link *mqtt.Link, config keypad.Config, log *slog.Logger) {
	c.mu.Lock()
	defer c.mu.Unlock()
	config.Send = func(command api.Command) {
		payload, _ := json.Marshal(command) // it holds only text and numbers
		c.client.Publish(api.TopicCmd, payload, false)
	}
	c.panel = keypad.New(config)
	c.timer = time.AfterFunc(0, func() { c.update(func(*keypad.Panel) {}) })
	c.client = link.Client(mqtt.ClientOptions{Log: log, Subscribe: map[string]func(mqtt.Message){
		api.TopicState:  toPanel(c, (*keypad.Panel).SetState),
		api.TopicHands:  toPanel(c, (*keypad.Panel).SetHands),
		api.TopicReply:  toPanel(c, (*keypad.Panel).Reply),
		api.TopicInfo:   toPanel(c, (*keypad.Panel).SetInfo),
		api.TopicRoster: toPanel(c, (*keypad.Panel).SetRoster),
	}})
}

func (c *panelClient) press(key string) { c.update(func(p *keypad.Panel) { p.Press(key) }) }

// update changes the panel, and publishes its screen if that has changed.
func (c *panelClient) update(change func(*keypad.Panel)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed {
		return
	}
	change(c.panel)
	c.publish(c.panel.Screen())
	if wait, due := c.panel.NextChange(); due {
		c.timer.Reset(wait)
	}
}

func (c *panelClient) publish(screen display.Screen) {
	var payload bytes.Buffer
	encoder := json.NewEncoder(&payload)
	encoder.SetEscapeHTML(false) // a microcontroller's parser may not know \u
	if encoder.Encode(screen) == nil && !bytes.Equal(payload.Bytes(), c.published) {
		c.published = payload.Bytes()
		c.client.Publish(api.TopicScreen, bytes.TrimSpace(c.published), true)
	}
}

// close leaves a last screen behind, and returns it.
func (c *panelClient) close() display.Screen {
	c.mu.Lock()
	last := c.panel.Stopped()
	c.publish(last)
	c.closed = true
	c.timer.Stop()
	c.mu.Unlock()
	c.client.Close()
	return last
}

// inviter prints each new joining code in a terminal, where there is no keypad to ask for it.
func inviter(terminal io.Writer) func(api.Info) {
	printed := ""
	return func(info api.Info) {
		if info.JoinURL == "" || info.JoinURL == printed {
			return
		}
		printed = info.JoinURL
		code, _ := display.QR(info.JoinURL) // the address is printed in any case
		screen := display.Screen{Title: "Seat code " + info.JoinCode, QR: code}
		_, _ = fmt.Fprintf(terminal, "%sPhones join at %s\n", screen, info.JoinURL)
	}
}
