"""The neural models: converted from their published weights, and run by ONNX Runtime."""
