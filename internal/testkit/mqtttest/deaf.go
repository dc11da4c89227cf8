package mqtttest

import (
	"net"
	"testing"

	"github.com/eclipse/paho.mqtt.golang/packets"
)

// Deaf subscribes anonymously at HOST:PORT and then never reads, as a phone that has frozen.
func Deaf(t testing.TB, address, filter string) net.Conn {
	t.Helper()
	conn, err := net.Dial("tcp", address)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close() })
	connect := packets.NewControlPacket(packets.Connect).(*packets.ConnectPacket)
	connect.ProtocolName, connect.ProtocolVersion, connect.CleanSession = "MQTT", 4, true
	subscribe := packets.NewControlPacket(packets.Subscribe).(*packets.SubscribePacket)
	subscribe.MessageID, subscribe.Topics, subscribe.Qoss = 1, []string{filter}, []byte{1}
	for _, packet := range []packets.ControlPacket{connect, subscribe} {
		if err := packet.Write(conn); err != nil {
			t.Fatal(err)
		}
		if _, err := packets.ReadPacket(conn); err != nil {
			t.Fatal(err)
		}
	}
	return conn
}
