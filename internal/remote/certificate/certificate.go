// Package certificate makes and keeps the table's own TLS certificate. Nobody vouches for it, so browsers warn of it
// once, but it makes the pages a secure context, which they need in order to use a phone's camera.
package certificate

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"github.com/scrabbletron/scrabbletron/internal/storage/safefile"
)

// lifetime is within the 825 days that Apple's systems allow.
const lifetime = 800 * 24 * time.Hour

// Open returns the certificate in the state folder, and makes one if it is missing, damaged or out of date.
// On a disk that cannot be written, a new one lasts until the next start.
func Open(stateDir string, log *slog.Logger) (tls.Certificate, error) {
	path := filepath.Join(stateDir, "https.pem")
	stored, _ := os.ReadFile(path) // what cannot be read is replaced
	if kept, err := tls.X509KeyPair(stored, stored); err == nil && time.Now().Before(kept.Leaf.NotAfter) {
		return kept, nil
	}
	made, err := generate()
	if err != nil {
		return tls.Certificate{}, err
	}
	if err := safefile.Write(path, made); err != nil {
		log.Warn("the certificate for HTTPS was not stored", "error", err)
	}
	return tls.X509KeyPair(made, made)
}

// generate returns a certificate and its key as PEM.
func generate() ([]byte, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, err
	}
	from := time.Now().Add(-24 * time.Hour)
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: "Scrabbletron"}, DNSNames: []string{"scrabbletron.local", "localhost"},
		NotBefore: from, NotAfter: from.Add(lifetime),
		KeyUsage: x509.KeyUsageDigitalSignature, ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
	}
	signed, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	if err != nil {
		return nil, err
	}
	private, err := x509.MarshalPKCS8PrivateKey(key)
	if err != nil {
		return nil, err
	}
	return append(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: signed}),
		pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private})...), nil
}
