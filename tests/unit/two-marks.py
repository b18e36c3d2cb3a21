# COUNTER_METADATA_BEGIN
# {"0": [{"col": 0, "row": 3, "ctr": 0}]}
# COUNTER_METADATA_END
ts_0 = 100
_ = 0
ts_0 = 200
_ = 30
sys.exit(0)
