// In English, the server's own sentences are shown.

export default {};
