// The main story again, in Firefox.
process.env.TEST_BROWSER = "firefox";
await import("./story.test");

export {};
