return {
  name = "churn",
  services = { { name = "Churn", script = "churn.lua" } },
}
